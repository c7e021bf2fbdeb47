// The button that gives a link to what is shown.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../widgets/Dialog";
import { copy } from "../widgets/files";

interface Shared {
  address: string | undefined;
  isCopied: boolean;
}

export function Share({ link }: { link: () => Promise<string | undefined> }): VNode {
  const [shared, setShared] = useState<Shared>();
  const share = async () => {
    const address = await link();
    setShared({ address, isCopied: address !== undefined && (await copy(address)) });
  };
  return (
    <>
      <button type="button" onClick={share}>
        Share
      </button>
      {shared && (
        <Dialog title="Share" onClose={() => setShared(undefined)}>
          {shared.address === undefined ? (
            <p>
              This is too large for a link. It is kept in this browser; to share it, send the file.
            </p>
          ) : (
            <label class="stack">
              {shared.isCopied ? "The link is copied." : "Copy this link."} It holds the whole
              puzzle.
              <input readOnly value={shared.address} onFocus={(e) => e.currentTarget.select()} />
            </label>
          )}
        </Dialog>
      )}
    </>
  );
}
