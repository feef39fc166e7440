@echo off
rem Starts the game that has this file's name: NAME.bat runs sketches\NAME\NAME.py.
rem Every path is in quotes and outside brackets, so that spaces, ampersands and ( ) do no harm.
setlocal EnableExtensions DisableDelayedExpansion
if not exist "%~dp0runtime\python\python.exe" goto not_extracted
if not exist "%~dp0sketches\%~n0\%~n0.py" goto no_game

rem Use the Java and the Python in this folder, whatever else the computer has.
set "JAVA_HOME=%~dp0runtime\java"
set "PATH=%~dp0runtime\java\bin;%SystemRoot%\System32;%SystemRoot%"
set "TCL_LIBRARY=%~dp0runtime\python\Library\lib\tcl8.6"
set "TK_LIBRARY=%~dp0runtime\python\Library\lib\tk8.6"
set "PY5_HOME=%~dp0runtime\py5"
set "PY5_JARS="
set "CLASSPATH="
set "JAVA_TOOL_OPTIONS="
set "_JAVA_OPTIONS="

echo Starting the game. This window closes when the game does.
"%~dp0runtime\python\python.exe" -E -s -P -m classroom.launcher "%~dp0sketches\%~n0\%~n0.py" %*
set "RESULT=%ERRORLEVEL%"
if "%RESULT%"=="0" exit /b 0
echo.
echo The game has stopped, for the reason above.
pause
exit /b %RESULT%

:not_extracted
echo This game cannot start from inside the zip, or away from the folder called runtime.
echo Right-click the zip, choose Extract All, and double-click the game in the new folder.
pause
exit /b 1

:no_game
echo No game has this file's name. Give it the name of a game in the folder called sketches.
pause
exit /b 1
