"""Fonts, and text set in them."""
