; A client keeps inkline-mcp.exe running, and the sidecar (inkline.exe) lives as long as a client is attached.
; Windows lets a running program be renamed, so the server is moved aside instead of being ended in the middle
; of a save. Its client starts the new one next time. What is still running now is deleted by the next upgrade.
!macro SetServerAside
  Delete "$INSTDIR\inkline-mcp.*.old"
  Delete "$INSTDIR\inkline-mcp.exe"
  ${If} ${FileExists} "$INSTDIR\inkline-mcp.exe"
    System::Call "kernel32::GetTickCount() i .s"
    Pop $R9
    Rename "$INSTDIR\inkline-mcp.exe" "$INSTDIR\inkline-mcp.$R9.old"
  ${EndIf}
!macroend

!macro NSIS_HOOK_PREINSTALL
  !insertmacro SetServerAside
!macroend

!macro NSIS_HOOK_PREUNINSTALL
  !insertmacro SetServerAside
!macroend
