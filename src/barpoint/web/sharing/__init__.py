"""A tournament, a season or the rating list as a bulletin, and a bulletin as a workbook or as lines for a chat."""
