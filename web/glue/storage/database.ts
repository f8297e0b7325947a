// The browser's database. `docs/formats.md` has its layout.

import { openDB, type DBSchema, type IDBPDatabase } from "idb";

import type { Draft } from "../types";

interface Schema extends DBSchema {
  drafts: { key: string; value: Draft };
  /** The bytes of each base. They are no blobs, as WebKit's private mode cannot store those. */
  parts: { key: [base: string, index: number]; value: ArrayBuffer };
  bases: { key: string; value: { id: string; size: number; used_at: number } };
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

/** It has a name of its own, as a tab that is still open on version 1 would hold up an upgrade. */
export async function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>("irstat-2", 1, {
    upgrade(empty) {
      empty.createObjectStore("drafts", { keyPath: "id" });
      empty.createObjectStore("parts");
      empty.createObjectStore("bases", { keyPath: "id" });
    },
    blocking() {
      void opened?.then((open) => {
        open.close();
      });
      opened = undefined;
    },
  });
  return opened;
}

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");
