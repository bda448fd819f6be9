# Two nodes behind nginx, with PostgreSQL and Valkey. See docs/hosting.md.
name: barpoint

services:
  proxy:
    image: nginx:stable
    command: [sh, -c, "sh /site/compose-site.sh > /etc/nginx/conf.d/default.conf && exec nginx -g 'daemon off;'"]
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx.conf:/site/nginx.conf:ro
      - ./compose-site.sh:/site/compose-site.sh:ro
      - ${TLS_FOLDER:?name the folder that holds fullchain.pem and privkey.pem}:/etc/ssl/barpoint:ro
    depends_on:
      node: { condition: service_healthy }
    restart: unless-stopped

  node:
    build: ..
    init: true
    deploy:
      replicas: 2
    environment:
      # This PostgreSQL has no certificate, and only the containers below can reach it.
      BARPOINT_DATABASE: postgresql://barpoint@database/barpoint?sslmode=disable
      BARPOINT_BROKER: redis://broker
      BARPOINT_TRUSTED_PROXY: 172.29.0.0/24
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - backups:/data
    stop_grace_period: 20s
    depends_on:
      database: { condition: service_healthy }
      broker: { condition: service_started }
    restart: unless-stopped

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: barpoint
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the temporary server of the first start does not listen on.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, barpoint]
      interval: 2s
      retries: 30
    restart: unless-stopped

  broker:
    image: valkey/valkey:8
    command: [valkey-server, --save, ""]
    restart: unless-stopped

networks:
  default:
    # Without it, Docker passes on all IPv6 visitors from one address, and they share its limits.
    enable_ipv6: true
    ipam:
      config:
        - subnet: 172.29.0.0/24
        - subnet: fd62:6172:7074::/64

volumes:
  backups:
  database:
