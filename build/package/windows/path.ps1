# Puts a folder on the machine's PATH, or takes it off. NSIS cuts long strings short, so it must not edit the PATH itself.
param([Parameter(Mandatory)][string]$Folder, [switch]$Remove)
$ErrorActionPreference = 'Stop'

function Edit-Path([string]$Path) {
  $others = @($Path.Split(';') | Where-Object { $_.TrimEnd('\') -ne $Folder.TrimEnd('\') }) -join ';'
  if ($Remove) { return $others }
  return ($others.TrimEnd(';') + ';' + $Folder).TrimStart(';')
}

$key = [Microsoft.Win32.Registry]::LocalMachine.OpenSubKey('SYSTEM\CurrentControlSet\Control\Session Manager\Environment', $true)
# Unexpanded, so that entries such as %SystemRoot% stay as they are.
$before = $key.GetValue('Path', '', 'DoNotExpandEnvironmentNames')
$after = Edit-Path $before
if ($after -cne $before) { $key.SetValue('Path', $after, 'ExpandString') }
$key.Close()
