purpose: The names, types, bounds and sizes of the tools of @modelcontextprotocol/server-memory 2026.8.31, described in our own words.
tools:
  - name: create_entities
    description: Remember new things.
    pad_to: 649
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        entities:
          type: array
          items:
            type: object
            properties:
              name: {type: string, description: The value for name.}
              entityType: {type: string, description: The value for entity type.}
              observations:
                type: array
                items: {type: string}
                description: The value for observations.
            required: [name, entityType, observations]
      required: [entities]
  - name: create_relations
    description: Remember links between things.
    pad_to: 681
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        relations:
          type: array
          items:
            type: object
            properties:
              from: {type: string, description: The value for from.}
              to: {type: string, description: The value for to.}
              relationType: {type: string, description: The value for relation type.}
            required: [from, to, relationType]
      required: [relations]
  - name: add_observations
    description: Remember more facts about known things.
    pad_to: 599
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        observations:
          type: array
          items:
            type: object
            properties:
              entityName: {type: string, description: The value for entity name.}
              contents:
                type: array
                items: {type: string}
                description: The value for contents.
            required: [entityName, contents]
      required: [observations]
  - name: delete_entities
    description: Forget things, with their links.
    pad_to: 404
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        entityNames:
          type: array
          items: {type: string}
          description: The value for entity names.
      required: [entityNames]
  - name: delete_observations
    description: Forget some facts about things.
    pad_to: 601
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        deletions:
          type: array
          items:
            type: object
            properties:
              entityName: {type: string, description: The value for entity name.}
              observations:
                type: array
                items: {type: string}
                description: The value for observations.
            required: [entityName, observations]
      required: [deletions]
  - name: delete_relations
    description: Forget links between things.
    pad_to: 673
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        relations:
          type: array
          items:
            type: object
            properties:
              from: {type: string, description: The value for from.}
              to: {type: string, description: The value for to.}
              relationType: {type: string, description: The value for relation type.}
            required: [from, to, relationType]
          description: The value for relations.
      required: [relations]
  - name: read_graph
    description: Give all that is remembered.
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties: {}
  - name: search_nodes
    description: Find remembered things by some words.
    pad_to: 384
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        query: {type: string, description: The value for query.}
      required: [query]
  - name: open_nodes
    description: Give remembered things by name.
    pad_to: 366
    parameters:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties:
        names:
          type: array
          items: {type: string}
          description: The value for names.
      required: [names]
