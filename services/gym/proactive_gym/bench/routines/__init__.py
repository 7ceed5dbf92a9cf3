"""Routines: following them at the desk and in recorded cooking, planning, and finding habits."""
