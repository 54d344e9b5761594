packages:
  - packages/*
  - apps/*
allowBuilds:
  esbuild: false
updateNotifier: false
