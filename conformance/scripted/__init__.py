"""Compiles cases and a dialect into a model that says exactly what each case needs.

Theory of operation. The model is a lookup table in the shape of a one-layer transformer. Its key is the prompt's
cue, the flags that the prompt sets, and the last four tokens; its value is the next token.

1. `writing` and `scripts` spell each turn in the dialect, once for each set of flags that changes it.
2. `cues` makes a phrase of each turn's last message one token, and ranks those tokens so that the turn's own wins
   in its prompt. A flag is set by a phrase too: a tripwire's, or one spelling of a namespaced tool.
3. `steps` splits each script into tokens so that no run of four comes twice, which makes the key unique.
4. `vocabulary` adds tokens that keep prompts short, and `program` lists the table's rows as transitions.
5. `loops` adds the tokens of the two replies that no table can hold: the mirror and the draws.
6. `weights` builds the layer. Attention gathers the key, and each feed-forward neuron is one transition.
   `loop_weights` adds the loops, and `layout` says where things are in the hidden state.
7. `gguf_file` and `hf_folder` write it, `projector` lets it see images, and `cache` keeps it.
"""
