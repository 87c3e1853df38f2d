@echo off
title Kibitz
if not exist "%~dp0program\python.exe" goto packed
"%~dp0program\python.exe" -I "%~dp0program\kibitz_start.py" double-click %*
if "%errorlevel%"=="0" exit /b 0
goto wait

:packed
chcp 65001 >nul
echo Unpack the zip first: right-click it and choose "Extract All". Then open Kibitz in the new folder.
echo.
echo Entpacke zuerst die ZIP-Datei: Rechtsklick darauf, dann "Alle extrahieren". Öffne dann Kibitz im neuen Ordner.
echo.
echo Nejdřív soubor ZIP rozbal: klikni na něj pravým tlačítkem a zvol "Extrahovat vše". Pak otevři Kibitz v nové složce.
echo.

:wait
pause
exit /b 1
