"""Everything that touches Streamlit: the shell, state, live components and the shared views."""
