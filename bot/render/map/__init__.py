"""A scene, as a picture and in words."""
