# The conversion schedule.
