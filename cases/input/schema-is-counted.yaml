purpose: A union of 34 constants makes the prompt longer, on any model.
sources: [ollama/ollama#11444]
stream: [false]
turns:
  - tools:
      - name: pick_letter
        description: Pick a Greek letter.
        parameters:
          type: object
          properties:
            letter: {type: string}
    user: Do not pick a letter yet. Just say ready.
    model:
      - text: Ready.
  - fresh: true
    tools:
      - name: pick_letter
        description: Pick a Greek letter.
        parameters:
          type: object
          properties:
            letter:
              anyOf:
                - {const: α}
                - {const: β}
                - {const: γ}
                - {const: δ}
                - {const: ε}
                - {const: ζ}
                - {const: η}
                - {const: θ}
                - {const: ι}
                - {const: κ}
                - {const: λ}
                - {const: μ}
                - {const: ν}
                - {const: ξ}
                - {const: ο}
                - {const: π}
                - {const: ρ}
                - {const: σ}
                - {const: τ}
                - {const: υ}
                - {const: φ}
                - {const: χ}
                - {const: ψ}
                - {const: ω}
                - {const: Γ}
                - {const: Δ}
                - {const: Θ}
                - {const: Λ}
                - {const: Ξ}
                - {const: Π}
                - {const: Σ}
                - {const: Φ}
                - {const: Ψ}
                - {const: Ω}
    user: Do not pick a letter for now. Just say ready.
    model:
      - text: Ready.
    expect: {more_input: 30}
