"""A newspaper's calendar: a puzzle for each date, which it keeps."""
