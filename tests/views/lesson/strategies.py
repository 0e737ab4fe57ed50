from hypothesis import strategies as st

# Steps whose views need no training.
_steps = st.sampled_from(["logit", "highest", "highest~1", "shares", "by-hand", "weights", "one-hot"])
_answers = st.sampled_from(["1", "3", "24.5", "−0,5", "-", "many", "001-100-001-010"])

messages = st.one_of(
    st.fixed_dictionaries({"do": st.sampled_from(["forward", "next", "back", "start-again"])}),
    st.fixed_dictionaries({"do": st.just("go"), "to": _steps}),
    st.fixed_dictionaries({"do": st.just("go"), "screen": st.sampled_from(["contents", "record"])}),
    st.fixed_dictionaries({"do": st.just("route"), "short": st.booleans()}),
    st.fixed_dictionaries(
        {"do": st.sampled_from(["answer", "reset", "another"]), "at": _steps, "answer": _answers}
    ),
)
