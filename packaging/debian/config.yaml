# Pegmine's settings. /usr/share/doc/pegmine/config.example.yaml describes them all.
# After a change: systemctl restart pegmine

discord:
  token_file: /etc/pegmine/token

database: /var/lib/pegmine/pegmine.db
