"""The rules of Quest. Places are in tiles. "Rule 5" means rule 5 in docs/quest.md."""

from copy import copy
from dataclasses import dataclass, fields

from lib.motion import Spot, bearing, distance, middle, spot_of, tile_of
from lib.palette import GOLD
from lib.points import CollectiblePoint, Point
from lib.quests import Quest, QuestGenerator, Tables
from lib.rewards import REWARD_KINDS, Statistics
from lib.search import Tile
from lib.seeds import Seed, make_rng
from sketches.common.play.game import Controls, Game
from sketches.quest.world.adventurer import Adventurer, Supply
from sketches.quest.world.lasers import LASER_DAMAGE, Laser, Shot, Target, Trigger, helped_aim
from sketches.quest.world.village import make_village, village_map

GIVER_REACH = 2.5  # tiles between their middles, which leaves about two tiles of ground
PICKUP_REACH = 0.75


@dataclass(frozen=True)
class QuestControls(Controls):
    shoot: bool = False  # straight ahead
    shoot_held: bool = False  # the key is still down
    aim: Spot | None = None  # shoot at this spot
    laser_damage: bool = True  # the switch of that name


class QuestGame(Game):
    player: Adventurer

    def __init__(self, seed: Seed, tables: Tables | None = None, quests_to_win: int | None = None):
        super().__init__()
        self.seed = seed
        self.rng = make_rng(seed, "rules")
        self.generator = QuestGenerator(seed, tables)
        self.quests_to_win = quests_to_win
        self.player = Adventurer(middle(village_map().start))  # Rule 4: the starting statistics
        self.village = make_village(self.rng)
        # The items' places have their own generator, so waiting or shooting cannot change them.
        self.place_rng = copy(self.rng)
        self.area = self.village  # where the hero is
        self.giver = Point(*middle(village_map().giver), *GOLD)
        self.trigger = Trigger()
        self.shots: list[Shot] = []
        self.quest: Quest | None = None
        self.location = ""  # the name of the place where the item is
        self.places: list[str] = []  # the location of each quest so far
        self.item = CollectiblePoint(is_visible=False)
        self.carrying = False

    def apply_rules(self, controls: QuestControls) -> None:
        before = spot_of(self.player)
        self.player.walk(controls, self.area.is_blocked)
        if controls.shoot or controls.aim:
            # Outside the village there are monsters, so tapping must not shoot faster than holding.
            self.trigger.press(controls.aim, at_once=self.area is self.village)
        if self.trigger.fires(controls.shoot_held):
            self.shoot(self.trigger.aim)
        self.move_shots()
        self.run_pads()
        self.pick_up_item()
        if self.giver_is_here and distance(self.player, self.giver) < GIVER_REACH:
            self.talk_to_giver()
        self.run_lasers(before, controls.laser_damage)

    @property
    def over(self) -> bool:
        return self.won or self.player.health == 0  # Rule 9

    # The quest loop

    @property
    def giver_is_here(self) -> bool:
        return self.area is self.village

    def talk_to_giver(self) -> None:
        if self.quest and self.carrying:
            self.hand_over(self.quest)
        if self.quest is None and not self.won:
            self.give_quest()

    def give_quest(self) -> None:
        """Rule 1: a new quest, whose item lies somewhere other than the last one did."""
        self.quest = self.generator.generate()
        locations = village_map().locations
        self.location = self.place_rng.choice([name for name in locations if name != self.location])
        self.places.append(self.location)
        self.item.set(*middle(locations[self.location]), *GOLD, is_visible=True)
        self.announce("quest")

    def pick_up_item(self) -> None:
        """Rule 2: touching the item picks it up."""
        if self.item.get_is_visible() and distance(self.player, self.item) < PICKUP_REACH:
            self.item.set_is_visible(False)
            self.carrying = True
            self.announce("success", "Got it! Now take it back.", at=self.item)

    def hand_over(self, quest: Quest) -> None:
        """Rule 3: the item is swapped for the reward."""
        self.player.be_paid(quest)
        self.quest, self.carrying = None, False
        self.announce("fanfare", f"Quest complete! Reward: {quest.pay}.", at=self.giver)
        if self.quests_to_win and self.player.quests >= self.quests_to_win:
            self.player.set_is_finished(True)

    def destination(self) -> Tile:
        """Where the quest leads next."""
        return tile_of(self.item) if self.item.get_is_visible() else village_map().before_giver

    def directions(self) -> tuple[str, str]:
        """What to do now, and a hint."""
        if self.quest is None:
            return "Go and see the quest giver.", "Follow the arrow."
        if self.carrying:
            return f"Bring the {self.quest.prize} back.", f"Reward: {self.quest.pay}."
        return str(self.quest), f"It is in {self.location}."

    # Lasers, shots and supplies

    def run_lasers(self, before: Spot, laser_damage: bool) -> None:
        """Rule 5: crossing a beam hurts once. Rule 6: unless damage is off."""
        for laser in self.area.lasers:
            laser.tick()
            if laser.is_tripped(before, spot_of(self.player)) and laser_damage:
                laser.hit_at = self.time
                self.hurt(LASER_DAMAGE, "A laser! Shoot its emitter to turn it off for a while.")

    def hurt(self, damage: int, message: str = "") -> None:
        self.player.health = max(0, self.player.health - damage)
        self.player.hurt_at = self.time
        self.announce("hurt", message, at=self.player)

    def shoot(self, aim: Spot | None) -> None:
        """Rule 7: a shot costs one ammo."""
        hero = self.player
        if hero.ammo == 0:
            self.shoot_without_ammo()
            return
        hero.ammo -= 1
        if aim:
            angle = hero.heading = bearing(spot_of(hero), aim)
        else:
            angle = helped_aim(hero, self.targets(), self.area.is_blocked)
        self.shots.append(Shot(self.area.is_blocked, spot_of(hero), angle))
        self.announce("shot")

    def shoot_without_ammo(self) -> None:
        self.announce("click")

    def targets(self) -> list[Target]:
        return [laser for laser in self.area.lasers if laser.is_on]

    def move_shots(self) -> None:
        for shot in self.shots:
            shot.fly()
            for target in self.targets():
                if distance(shot, target) < target.radius:
                    self.hit(target)
                    shot.range_left = 0
                    break
        self.shots = [shot for shot in self.shots if shot.range_left > 0]

    def hit(self, target: Target) -> None:
        """Rule 7: a shot disables an emitter for a while."""
        if isinstance(target, Laser):
            target.disable(self.rng)
            self.announce("hit", at=target)

    def run_pads(self) -> None:
        for pad in self.area.pads:
            pad.tick(self.rng)
            self.pick_up_supply(pad)

    def pick_up_supply(self, supply: Supply) -> None:
        """Rule 8: a supply is left lying if the hero has no room for it."""
        touched = supply.get_is_visible() and distance(self.player, supply) < PICKUP_REACH
        if touched and self.player.room_for(supply.kind) > 0:
            self.player.take(supply.kind, supply.amount)
            supply.set_is_visible(False)
            self.announce("pickup", at=supply)

    def statistics(self) -> dict[str, int]:
        """What each kind of reward raises, with titles such as "Max Health", and the quests."""
        names = [kind.raises[0] for kind in REWARD_KINDS.values()] + ["quests"]
        return {name.replace("_", " ").title(): getattr(self.player, name) for name in names}

    @property
    def has_progress(self) -> bool:
        return self.player.quests > 0 or self.carrying

    def counters(self) -> dict[str, int]:
        return {field.name: getattr(self.player, field.name) for field in fields(Statistics)}
