"""A model small enough to see whole: two numbers a picture, two weights and a bias."""
