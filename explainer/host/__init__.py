"""What both hosts share: the messages, the address, the undo history and the visitor's kept work.

The browser holds each page's link and files. Python is a function of those, so a server can forget a
visitor at any moment, and the browser simply sends their files again.
"""
