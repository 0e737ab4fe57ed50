"""One folder a page: its state, what it shows and how it is edited. Nothing here knows of Streamlit."""
