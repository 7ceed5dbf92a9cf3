- setting: coding
  environment:
    theme: Invoice importer
    description: A small accounting firm's back office, where suppliers' spreadsheets are loaded each night.
    entities: [Import service, Test suite, Supplier spreadsheets, Staging database]
    events_example:
      - The user runs the importer's tests, and two of them fail.
      - The user searches for 'pandas read_csv keeps leading zeros'.
  user:
    description: A backend developer in her second year, careful and a little short of time.
    goal: Make the Python importer accept every supplier's CSV files without losing rows.
  material:
    project: ledger-import
    files: [reader.py, schema.py, test_reader.py, upload.py, currency.py]
    commands: [pytest -x, python -m ledger_import sample.csv, pytest tests/test_reader.py, mypy .]
    problems:
      - UnicodeDecodeError reading csv in pandas
      - postgres duplicate key violates unique constraint
      - decimal rounding off by one cent
      - pytest fixture not found
      - sqlalchemy session detached instance error
    topics: [bulk inserts in postgres, character encodings, idempotent batch jobs, property based testing, european VAT numbers]
    choices: [Polars vs DuckDB, Sentry vs Rollbar, Celery vs Dramatiq vs Huey]
- setting: coding
  environment:
    theme: Clinic booking page
    description: A two-person web agency, rebuilding a physiotherapy clinic's appointment form.
    entities: [Booking form, Design mock-ups, Preview site, Accessibility report]
    events_example:
      - The user edits 'SlotPicker.tsx' and reloads the preview.
      - The user reads about focus order in dialogs.
  user:
    description: A front-end developer who came from design and learns by example.
    goal: Ship a React booking form that works with a keyboard and on small phones.
  material:
    project: clinic-web
    files: [SlotPicker.tsx, BookingForm.tsx, api.ts, theme.css, booking.spec.ts]
    commands: [npm test, npm run build, npx playwright test, npm run lint]
    problems:
      - useEffect infinite loop with object dependency
      - CORS preflight blocked on localhost
      - safari date input shows wrong day
      - vite cannot resolve path alias
      - flex child overflows container on mobile
    topics: [accessible date pickers, optimistic updates, container queries, time zones in browsers, form validation messages]
    choices: [Netlify vs Vercel, Zustand vs Redux, Cypress vs Playwright]
- setting: coding
  environment:
    theme: Greenhouse sensors
    description: A workshop beside a market garden, with a bench of boards and a patchy radio link.
    entities: [Sensor board, Radio gateway, Battery log, Firmware image]
    events_example:
      - The user flashes the board and watches the serial console.
      - The user opens the humidity sensor's data sheet.
  user:
    description: An embedded engineer of long experience, new to Rust and proud of solving things alone.
    goal: Write firmware code that reports soil moisture for a season on one battery.
  material:
    project: soil-node
    files: [main.rs, radio.rs, sleep.rs, Cargo.toml, calibrate.rs]
    commands: [cargo build --release, cargo test, probe-rs run, cargo clippy]
    problems:
      - borrowed value does not live long enough
      - i2c bus hangs after deep sleep
      - linker region FLASH overflowed
      - watchdog resets during radio transmit
      - adc readings drift with temperature
    topics: [low power timers, LoRaWAN duty cycles, async executors on microcontrollers, signed firmware updates, capacitive moisture probes]
    choices: [ESP32 vs nRF52, Embassy vs RTIC, InfluxDB vs TimescaleDB]
- setting: coding
  environment:
    theme: Moving to containers
    description: A ticket seller's platform team, a fortnight before the festival season.
    entities: [Staging cluster, Deploy pipeline, Alert dashboard, Runbook]
    events_example:
      - The user applies a manifest and lists the pods.
      - The user scrolls through the ingress controller's log.
  user:
    description: A site reliability engineer who is on call this week and often interrupted.
    goal: Script the checkout service's move to Kubernetes with no downtime.
  material:
    project: checkout-infra
    files: [deployment.yaml, main.tf, rollout.sh, alerts.yaml, health.go]
    commands: [terraform plan, kubectl apply -k staging, go test ./..., helm lint chart]
    problems:
      - pod CrashLoopBackOff exit code 137
      - terraform state lock not released
      - ingress returns 502 during rollout
      - x509 certificate signed by unknown authority
      - docker build cache invalidated every time
    topics: [canary releases, connection draining, error budgets, secret rotation, autoscaling on queue length]
    choices: [Argo vs Flux, Datadog vs Grafana, Traefik vs Envoy vs Caddy]
