# Pegmine's settings, shown with their defaults. Only the token is required.
#
# Copy this file to config.yaml, or name it with --config or PEGMINE_CONFIG.
# Each key also has a variable, named above it, and the variable wins.
# Variables may also be saved in a file named .env, and real ones win over those.
# Relative paths start at the folder that the bot runs in.

discord:
  # The bot's token, from the Bot page of Discord's developer portal.
  # DISCORD_TOKEN
  token: ""

  # Instead of the token: a file that holds it, such as a Docker secret.
  # DISCORD_TOKEN_FILE
  token_file: ""

  # Discord's REST API, without a version. Change it to use a REST proxy.
  # PEGMINE_DISCORD_API_URL
  api_url: https://discord.com/api

# A SQLite file, created on the first start, or
# postgres://user:password@host:5432/database
# PEGMINE_DATABASE
database: pegmine.db

# Your privacy policy, which /privacy links to.
# PEGMINE_PRIVACY_POLICY_URL
privacy_policy_url: ""

# Draw boards with the bot's own emoji, which it uploads by itself. With off,
# they are drawn in Unicode.
# PEGMINE_TILES
tiles: "on"

limits:
  # How fast one player may keep pressing. Short bursts above it are allowed.
  # 0 turns the limit off.
  # PEGMINE_LIMITS_CLICKS_PER_SECOND
  clicks_per_second: 5

log:
  # debug, info, warn or error.
  # PEGMINE_LOG_LEVEL
  level: info

  # text or json.
  # PEGMINE_LOG_FORMAT
  format: text

monitoring:
  # Where to serve /healthz, /readyz and /metrics. A port alone, such as 9090,
  # listens on loopback; 0.0.0.0:9090 listens on every interface.
  # PEGMINE_MONITORING_ADDRESS
  address: "off"

shards:
  # How many gateway shards there are over all processes. auto asks Discord.
  # PEGMINE_SHARDS_COUNT
  count: auto

  # The shards that this process runs, such as 0-3 or 4. It needs a count.
  # PEGMINE_SHARDS_RANGE
  range: all

interactions:
  # Take interactions over HTTP at this address, and leave the gateway alone.
  # It is written like the monitoring address.
  # PEGMINE_INTERACTIONS_ADDRESS
  address: "off"

  # The application's public key, 64 hexadecimal digits. auto asks Discord.
  # PEGMINE_INTERACTIONS_PUBLIC_KEY
  public_key: auto
