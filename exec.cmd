@rem npm scripts start with `exec`, which cmd.exe lacks. This lets them get as far as saying that Windows needs WSL 2.
@%*
