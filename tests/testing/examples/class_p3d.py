from finish import finish
from py5 import Sketch


class Boxes(Sketch):
    def settings(self):
        self.size(200, 150, self.P3D)

    def setup(self):
        self.turn = 0
        self.stamp = self.create_image(4, 4, self.RGB)
        self.ball = self.create_shape(self.SPHERE, 12)

    def draw(self):
        self.turn += 0.3
        self.background(30, 30, 60)
        if self.frame_count % 2 == 0:
            self.lights()
        self.camera(20 * self.turn, -40, 160, 0, 0, 0, 0, 1, 0)
        with self.push_matrix():
            self.translate(20 * self.frame_count - 130, 0, -10 * self.frame_count)
            self.rotate_y(self.turn)
            self.fill(250, 30 * self.frame_count, 0)
            self.box(40)
        if self.frame_count % 4 == 0:  # the last frame is one of these
            self.hint(self.DISABLE_DEPTH_MASK)
            self.shape(self.ball)
            self.hint(self.ENABLE_DEPTH_MASK)
        self.camera()
        self.hint(self.DISABLE_DEPTH_TEST)
        self.text(self.frame_count, 20 * self.frame_count, 140)
        self.hint(self.ENABLE_DEPTH_TEST)
        self.image(self.stamp, 0, 0, 40, 40)
        self.stamp.load_pixels()
        self.stamp.pixels[self.frame_count] = self.color(255, 255, 0)
        self.stamp.update_pixels()
        finish(self)


Boxes().run_sketch()
