"""What is done to a window before its first frame."""

from unittest import mock

from sketches.common.backstage.options import CommonOptions
from tests.games.fake_py5 import in_place_of_py5

with in_place_of_py5():
    from sketches.common.backstage import java, window


def test_a_2d_window_gets_its_buffers_before_the_first_frame_on_javas_own_thread(monkeypatch):
    sketch, event_queue = mock.Mock(), mock.Mock()
    make_buffers = sketch.get_surface().get_native().createBufferStrategy
    monkeypatch.setattr(java, "JClass", {"java.awt.EventQueue": event_queue}.get)
    monkeypatch.setattr(window, "is_3d", lambda: False)
    monkeypatch.setattr("gc.freeze", lambda: None)
    window.tune(CommonOptions(), sketch)
    assert not make_buffers.called
    event_queue.invokeAndWait.call_args.args[0]()
    assert make_buffers.called
