# Put the settings in a file called .env beside this one. See docs/hosting.md.
name: musterbook

services:
  site:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 30s

  caddy:
    image: caddy:2
    environment:
      MUSTERBOOK_URL: ${MUSTERBOOK_URL:?Set it in deploy/.env to the public address, such as https://muster.example.org}
      MUSTERBOOK_UPSTREAM: site:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  data:
  certificates:
