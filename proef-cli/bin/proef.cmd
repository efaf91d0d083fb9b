@echo off
rem Starts proef from ..\lib.
rem
rem   JAVA_HOME        the JDK or JRE to use, unless this package has its own; without it, the PATH's
rem   PROEF_JAVA_OPTS  more JVM options
rem   PROEF_CDS        `off` does without the class-data archive; `wait` makes it before starting
setlocal DisableDelayedExpansion

set "proef_java=%~dp0..\runtime\bin\java.exe"
if exist "%proef_java%" goto start
set "proef_java="
rem A bare `java` would be looked for in the working directory first.
for %%J in (java.exe) do set "proef_java=%%~$PATH:J"
if defined JAVA_HOME set "proef_java=%JAVA_HOME:"=%\bin\java.exe"
if exist "%proef_java%" goto start
>&2 echo error: proef needs Java 17 or later, in JAVA_HOME or, without that, on the PATH
exit /b 3

:start
set "proef_jar=%~dp0..\lib\proef.jar"
set "proef_options=@%~dp0..\lib\jvm.options"
set "proef_flags="
if defined PROEF_JAVA_OPTS set PROEF_JAVA_OPTS | "%SystemRoot%\System32\findstr.exe" /r "+Use.*GC" >nul && set "proef_flags=-XX:-UseSerialGC -XX:-UseParallelGC"
if defined _JAVA_OPTIONS set _JAVA_OPTIONS | "%SystemRoot%\System32\findstr.exe" /r "+Use.*GC" >nul && set "proef_flags=-XX:-UseSerialGC -XX:-UseParallelGC"
set "proef_server="
if "%~1"=="lsp" set proef_server="@%~dp0..\lib\server.options"

rem ClassArchive, in the jar, makes the entry, which is named after the jar and the JVM.
set "proef_sharing=-Xshare:auto"
if "%PROEF_CDS%"=="off" goto run
if not defined LOCALAPPDATA goto run
for %%F in ("%proef_jar%") do set "proef_name=%%~zF-%%~tF"
for %%F in ("%proef_java%") do set "proef_name=%proef_name%-%%~zF-%%~tF"
set "proef_name=%proef_name:/=%"
set "proef_name=%proef_name::=%"
set "proef_name=%proef_name:.=%"
set "proef_entry=%LOCALAPPDATA%\proef\class-data\%proef_name: =%"
if "%PROEF_CDS%"=="wait" if not exist "%proef_entry%\classes.jsa" "%proef_java%" "%proef_options%" -cp "%proef_jar%" dev.proef.cli.app.ClassArchive "%proef_entry%" <nul >nul 2>&1
set "proef_sharing=-Dproef.archive=%proef_entry%"
if not exist "%proef_entry%\classes.jsa" goto run
if not exist "%proef_entry%\proef.jar" goto run
set "proef_sharing=-XX:SharedArchiveFile=%proef_entry%\classes.jsa"
set "proef_jar=%proef_entry%\proef.jar"

:run
"%proef_java%" "%proef_options%" %proef_server% %proef_flags% "%proef_sharing%" %PROEF_JAVA_OPTS% -jar "%proef_jar%" %*
exit /b %ERRORLEVEL%
