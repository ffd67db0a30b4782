purpose: An empty string, list and object are each delivered, and not dropped or turned into null.
tools:
  - name: reset_profile
    description: Overwrite the profile.
    parameters:
      type: object
      properties:
        motto: {type: string}
        tags: {type: array, items: {type: string}}
        links: {type: object, additionalProperties: {type: string}}
      required: [motto, tags, links]
turns:
  - user: Reset the profile to an empty motto, no tags and no links.
    model:
      - call: reset_profile
        arguments: {motto: "", tags: [], links: {}}
