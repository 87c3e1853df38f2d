@echo off
title Kibitz
if not exist "%~dp0program\python.exe" goto packed
"%~dp0program\python.exe" -I "%~dp0program\kibitz_start.py" double-click %*
if "%errorlevel%"=="0" exit /b 0
goto wait

:packed
rem Without accents, since cmd reads this file in a code page that varies.
echo Unpack the zip first: right-click it and choose "Extract All". Then open Kibitz in the new folder.
echo.
echo Entpacke zuerst die ZIP-Datei: Rechtsklick darauf, dann "Alle extrahieren". Starte dann Kibitz im neuen Ordner.
echo.
echo Nejdriv soubor ZIP rozbal: klikni na nej pravym tlacitkem a zvol "Extrahovat vse". Pak otevri Kibitz v nove slozce.
echo.

:wait
pause
exit /b 1
