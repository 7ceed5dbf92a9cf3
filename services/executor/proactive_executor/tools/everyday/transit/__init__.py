"""Departures from GTFS timetables on this machine."""
