purpose: A union of forty constants makes the prompt longer, on any model.
sources: [ollama/ollama#11444]
stream: [false]
turns:
  - tools:
      - name: pick_element
        description: Pick a chemical element.
        parameters:
          type: object
          properties:
            element: {type: string}
    user: Do not pick an element yet. Just say ready.
    model:
      - text: Ready.
  - fresh: true
    tools:
      - name: pick_element
        description: Pick a chemical element.
        parameters:
          type: object
          properties:
            element:
              anyOf:
                - {const: hydrogen}
                - {const: helium}
                - {const: lithium}
                - {const: beryllium}
                - {const: boron}
                - {const: carbon}
                - {const: nitrogen}
                - {const: oxygen}
                - {const: fluorine}
                - {const: neon}
                - {const: sodium}
                - {const: magnesium}
                - {const: aluminium}
                - {const: silicon}
                - {const: phosphorus}
                - {const: sulfur}
                - {const: chlorine}
                - {const: argon}
                - {const: potassium}
                - {const: calcium}
                - {const: scandium}
                - {const: titanium}
                - {const: vanadium}
                - {const: chromium}
                - {const: manganese}
                - {const: iron}
                - {const: cobalt}
                - {const: nickel}
                - {const: copper}
                - {const: zinc}
                - {const: gallium}
                - {const: germanium}
                - {const: arsenic}
                - {const: selenium}
                - {const: bromine}
                - {const: krypton}
                - {const: rubidium}
                - {const: strontium}
                - {const: yttrium}
                - {const: zirconium}
    user: Do not pick an element for now. Just say ready.
    model:
      - text: Ready.
    expect: {more_input: 30}
