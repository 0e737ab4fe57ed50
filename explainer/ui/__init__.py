"""The Streamlit host: the menu, the component that shows a page, and the routes that it talks to."""
