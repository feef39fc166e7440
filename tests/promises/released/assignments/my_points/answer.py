"""My points. A model solution."""


class Point:
    """A place and a colour."""

    def __init__(self, posx: float = 0, posy: float = 0, r: int = 0, g: int = 0, b: int = 0):
        self.posx = posx
        self.posy = posy
        self.r = r
        self.g = g
        self.b = b

    def set(self, posx: float, posy: float, r: int, g: int, b: int) -> None:
        self.posx = posx
        self.posy = posy
        self.r = r
        self.g = g
        self.b = b


class PlayerPoint(Point):
    """A Point that also knows whether it has finished the game."""

    def __init__(
        self,
        posx: float = 0,
        posy: float = 0,
        r: int = 0,
        g: int = 0,
        b: int = 0,
        finished: bool = False,
    ):
        super().__init__(posx, posy, r, g, b)
        self.__finished = finished  # two underscores keep it private to this class

    def set(self, posx: float, posy: float, r: int, g: int, b: int, finished: bool = False) -> None:
        super().set(posx, posy, r, g, b)
        self.__finished = finished

    def get_is_finished(self) -> bool:
        return self.__finished

    def set_is_finished(self, fin: bool) -> None:
        self.__finished = fin


class CollectiblePoint(Point):
    """A Point that can be seen until it is collected."""

    def __init__(
        self,
        posx: float = 0,
        posy: float = 0,
        r: int = 0,
        g: int = 0,
        b: int = 0,
        is_visible: bool = True,
    ):
        super().__init__(posx, posy, r, g, b)
        self.__visible = is_visible

    def set(
        self, posx: float, posy: float, r: int, g: int, b: int, is_visible: bool = True
    ) -> None:
        super().set(posx, posy, r, g, b)
        self.__visible = is_visible

    def get_is_visible(self) -> bool:
        return self.__visible

    def set_is_visible(self, vis: bool) -> None:
        self.__visible = vis
