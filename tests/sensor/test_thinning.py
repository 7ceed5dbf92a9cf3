from datetime import timedelta

from proactive_sensor.ticks import interval


def test_ticks_thin_out_in_one_window_and_more_while_away():
    quiet, times = timedelta(), []
    while quiet < timedelta(minutes=10):
        quiet += interval(False, quiet)
        times.append(round(quiet.total_seconds()))
    assert times == [30, 60, 90, 135, 202, 304, 424, 544, 664]
    assert interval(True, quiet) == timedelta(minutes=5)
