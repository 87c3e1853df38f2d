@echo off
if not exist "%~dp0program\python.exe" goto packed
title Kibitz
set "PATH=%~dp0program\commands;%PATH%"
cd /d "%USERPROFILE%"
"%ComSpec%" /k kibitz --help
exit /b

:packed
echo Unpack the zip first. Entpacke zuerst die ZIP-Datei. Nejdriv soubor ZIP rozbal.
pause
exit /b 1
