@echo off
rem In a script, cmd.exe waits for a windowed program and passes on its exit code.
rem Without the two hyphens, Electron exits in silence when an argument such as last:0.2 is followed by another.
"%~dp0..\..\fitbench.exe" -- %*
exit /b %errorlevel%
