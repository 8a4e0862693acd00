# The interfield command, for a Neo4j that runs elsewhere. docker-compose.yml runs the two together.
FROM python:3.12-slim

RUN --mount=target=/source pip install --no-cache-dir /source

RUN useradd --create-home interfield
USER interfield
WORKDIR /home/interfield
# A new volume takes the owner of the folder that it is mounted on, and would otherwise be root's.
RUN mkdir workspace .cache
ENV INTERFIELD_HOME=/home/interfield/workspace
# Compiled kernels cannot be kept beside the package, which belongs to root.
ENV NUMBA_CACHE_DIR=/home/interfield/.cache/numba

EXPOSE 8000
ENTRYPOINT ["interfield"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
