from hypothesis import strategies as st

messages = st.sampled_from([{"do": action} for action in ("forward", "back", "start-again")])
