; electron-builder runs customInstall once the files are in place, and customUnInstall before it deletes them.
; The folder on the PATH holds only fitbench.cmd, as Windows would prefer a fitbench.exe beside it.
!include LogicLib.nsh
!include WinMessages.nsh

!macro editPath OPTIONS FAILURE
  Push $0
  nsExec::Exec '"$SYSDIR\WindowsPowerShell\v1.0\powershell.exe" -NoProfile -NonInteractive -ExecutionPolicy Bypass -File "$INSTDIR\resources\path.ps1" -Folder "$INSTDIR\resources\bin" ${OPTIONS}'
  Pop $0
  ${If} $0 == 0
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=5000
  ${Else}
    MessageBox MB_OK|MB_ICONINFORMATION "${FAILURE}" /SD IDOK
  ${EndIf}
  Pop $0
!macroend

!macro customInstall
  !insertmacro editPath "" "The PATH could not be changed. To use the command line, add $INSTDIR\resources\bin to it."
!macroend

!macro customUnInstall
  !insertmacro editPath "-Remove" "The PATH could not be changed. You can remove $INSTDIR\resources\bin from it."
!macroend
