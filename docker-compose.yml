# Neo4j with its graph algorithms, and Interfield's API. See docs/reference/database.md.
name: interfield

services:
  # Neo4j's image would refuse such a password at every restart, and write it to its log each time.
  password:
    image: neo4j:5.26.30-community
    environment:
      PASSWORD: ${NEO4J_PASSWORD:?set it to a password of eight characters or more}
    entrypoint:
      - sh
      - -c
      - >-
        case "$$PASSWORD" in */*) ;; ????????*) exit 0 ;; esac;
        echo "NEO4J_PASSWORD needs eight characters or more, and no slash." >&2; exit 1

  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    stop_grace_period: 2m
    depends_on:
      password:
        condition: service_completed_successfully
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set it to a password of eight characters or more}
      NEO4J_PLUGINS: '["graph-data-science"]'
      NEO4J_server_memory_heap_max__size: ${INTERFIELD_NEO4J_HEAP:-2g}
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      # No calls to the outside, from the server or from Browser.
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_browser_remote__content__hostname__whitelist: localhost
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none';
        object-src 'none'; frame-ancestors 'none';
        connect-src 'self' ws://127.0.0.1:* http://127.0.0.1:* ws://localhost:* http://localhost:*
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474"]
      interval: 5s
      timeout: 5s
      start_period: 3m

  api:
    build: .
    restart: unless-stopped
    init: true
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set it to a password of eight characters or more}
      NEO4J_DATABASE: neo4j
      INTERFIELD_TOKEN: ${INTERFIELD_TOKEN:?set it to a secret that callers of the API must send}
      INTERFIELD_ADMIN_TOKEN: ${INTERFIELD_ADMIN_TOKEN:-}
      # A variable with no value is passed on only if it is set.
      OPENALEX_API_KEY:
      SEMANTIC_SCHOLAR_API_KEY:
      HTTP_PROXY:
      HTTPS_PROXY:
      ALL_PROXY:
      NO_PROXY:
      http_proxy:
      https_proxy:
      all_proxy:
      no_proxy:
    volumes:
      - workspace:/home/interfield/workspace
      - cache:/home/interfield/.cache
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      neo4j:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:8000/healthz', trust_env=False).raise_for_status()"]
      interval: 10s
      timeout: 10s
      start_period: 1m

volumes:
  graph:
  workspace:
  cache:
