from hypothesis import strategies as st

positions = st.integers(0, 3)
words = st.text("ab :,&=é%", max_size=5)
cells = st.sampled_from(["", "-", "1e", "0,5", "1,000", "1:2", "%2C", "-inf", "+3", "0.25", "inf"])
tables = st.sampled_from(["label,a,b\na,2,1\nb,3,1", "label,score\ncat,0.2\ndog,0.3\ncat,0.9", "?", ""])


def message(action, **fields):
    return st.fixed_dictionaries({"do": st.just(action), **fields})


messages = st.one_of(
    message("score", row=positions, column=positions, text=cells),
    message("true-class", index=positions, **{"class": positions}),
    message("name-row", index=positions, name=words),
    message("name-class", index=positions, name=words),
    message("scale", scale=st.sampled_from(["logits", "probabilities"])),
    message("add-row"),
    message("add-class"),
    message("remove-row", index=positions),
    message("remove-class", index=positions),
    message("choose", name=st.sampled_from(["article", "ties", "horses", "imported", "typed-1"])),
    message(
        "filter", only=st.sampled_from(["all", "ties"]), cell=st.sampled_from([None, "1,0"]), page=positions
    ),
    message("library", name=st.sampled_from(["NumPy", "Keras"])),
    message("paste", index=st.just(0), text=tables),
    message("read"),
    message("answer", index=positions),
    message("discard"),
)
