purpose: The names, types, bounds and sizes of the tools of mcp-server-git 2026.10.19, described in our own words.
tools:
  - name: git_status
    description: Tell which files have changed.
    parameters:
      properties:
        repo_path: {type: string}
      required: [repo_path]
      type: object
  - name: git_diff_unstaged
    description: Print the edits outside the index.
    pad_to: 303
    parameters:
      properties:
        repo_path: {type: string}
        context_lines: {default: 3, type: integer}
      required: [repo_path]
      type: object
  - name: git_diff_staged
    description: Print the edits inside the index.
    parameters:
      properties:
        repo_path: {type: string}
        context_lines: {default: 3, type: integer}
      required: [repo_path]
      type: object
  - name: git_diff
    description: Compare the tree with a revision.
    parameters:
      properties:
        repo_path: {type: string}
        target: {type: string}
        context_lines: {default: 3, type: integer}
      required: [repo_path, target]
      type: object
  - name: git_commit
    description: Make a commit from the index.
    parameters:
      properties:
        repo_path: {type: string}
        message: {type: string}
      required: [repo_path, message]
      type: object
  - name: git_add
    description: Put files into the index.
    parameters:
      properties:
        repo_path: {type: string}
        files:
          items: {type: string}
          minItems: 1
          type: array
      required: [repo_path, files]
      type: object
  - name: git_reset
    description: Empty the index of its edits.
    parameters:
      properties:
        repo_path: {type: string}
      required: [repo_path]
      type: object
  - name: git_log
    description: Print recent history.
    pad_to: 835
    parameters:
      properties:
        repo_path: {type: string}
        max_count: {default: 10, type: integer}
        start_timestamp:
          anyOf:
            - {type: string}
            - {type: 'null'}
          default: null
          description: The value for start timestamp.
        end_timestamp:
          anyOf:
            - {type: string}
            - {type: 'null'}
          default: null
          description: The value for end timestamp.
      required: [repo_path]
      type: object
  - name: git_create_branch
    description: Start a branch.
    pad_to: 364
    parameters:
      properties:
        repo_path: {type: string}
        branch_name: {type: string}
        base_branch:
          anyOf:
            - {type: string}
            - {type: 'null'}
          default: null
      required: [repo_path, branch_name]
      type: object
  - name: git_checkout
    description: Move to a branch.
    parameters:
      properties:
        repo_path: {type: string}
        branch_name: {type: string}
      required: [repo_path, branch_name]
      type: object
  - name: git_show
    description: Print one revision.
    pad_to: 309
    parameters:
      properties:
        repo_path: {type: string}
        revision: {type: string}
      required: [repo_path, revision]
      type: object
  - name: git_branch
    description: Name the branches.
    pad_to: 807
    parameters:
      properties:
        repo_path: {description: The value for repo path., type: string}
        branch_type: {description: The value for branch type., type: string}
        contains:
          anyOf:
            - {type: string}
            - {type: 'null'}
          default: null
          description: The value for contains.
        not_contains:
          anyOf:
            - {type: string}
            - {type: 'null'}
          default: null
          description: The value for not contains.
      required: [repo_path, branch_type]
      type: object
