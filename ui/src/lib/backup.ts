import type { BackupState } from "./bindings";
import { moment } from "./words";

/** When the last backup was made, and where. */
export function backupInWords({ folder, lastMade }: BackupState): string {
  if (!folder) return "备份已停用。";
  return lastMade ? `上次备份：${moment(lastMade)}，在 ${folder}` : `还没有备份，会自动备份到 ${folder}`;
}

/** What an empty or missing library says of its backups. */
export function backupOffer(state: BackupState | undefined): string {
  return state?.lastMade ? `这个书库在 ${moment(state.lastMade)} 备份过。` : "";
}
