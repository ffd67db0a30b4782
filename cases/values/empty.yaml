purpose: An empty string, list and object are each delivered, and not dropped or turned into null.
tools:
  - name: reset_profile
    description: Overwrite the profile.
    parameters:
      type: object
      properties:
        links: {type: object, additionalProperties: {type: string}}
        motto: {type: string}
        tags: {type: array, items: {type: string}}
      required: [links, motto, tags]
turns:
  - user: Reset the profile to an empty motto, no tags and no links.
    model:
      - call: reset_profile
        arguments: {links: {}, motto: "", tags: []}
