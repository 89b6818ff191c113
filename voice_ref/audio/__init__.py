"""Sound in and out. The modules here wire the stages in the subfolders to the dialogue."""
