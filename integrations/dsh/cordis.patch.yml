# The plugin reads its tokens from the environment itself, so that a dump of this tree holds none.
- insert:
    - id: skillhold
      name: dsh-skillhold
