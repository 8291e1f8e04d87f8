FROM golang:1.26-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN CGO_ENABLED=1 go build -trimpath -ldflags "-s -w -X main.release=${VERSION}" -o /pegmine ./cmd/bot \
    && mkdir /data

# SQLite needs the C library, and Discord the root certificates. This image has both.
FROM gcr.io/distroless/base-debian12:nonroot
COPY --from=build /pegmine /usr/local/bin/pegmine
COPY --from=build --chown=65532:65532 /data /data
WORKDIR /data
VOLUME /data
ENTRYPOINT ["/usr/local/bin/pegmine"]
