"""The usual head of a scheme file, for tests that add only its params and steps."""

import yaml

HEAD = yaml.safe_load("""
format: 1
id: own
commitment: {hash: sha256, input: "{server_seed}"}
stream: {hmac: sha256, key: "{server_seed}", message: "{client_seed}:{nonce}:{cursor}", words: continuous,
  word_bits: 32, mapping: scale}
game: steps
""")
