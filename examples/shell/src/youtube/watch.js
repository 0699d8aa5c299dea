// Runs in the player's page. It changes nothing there, and tells the host what happens.
(() => {
    const tell = (message) => window.ipc.postMessage(message);

    addEventListener("keydown", (event) => {
        // The host's keys are not also the player's.
        event.stopImmediatePropagation();
        event.preventDefault();
        if (!event.repeat) tell(`key ${event.key}`);
    }, true);
    addEventListener("pointerdown", () => tell("press"), true);
    addEventListener("wheel", () => tell("press"), true);
    addEventListener("pointermove", (event) => tell(`move ${event.clientX} ${event.clientY}`), true);
    addEventListener("playing", () => tell("playing"), true);

    // The player's markup is not promised, so it only names errors sooner than the host's timeout.
    let isHooked = false, isReady = false;
    setInterval(() => {
        const player = document.querySelector("#movie_player");
        if (player?.getPlayerState && !isHooked) {
            isHooked = true;
            player.addEventListener("onError", (error) => tell(`error ${error?.data ?? error}`));
        }
        const notice = document.querySelector(".ytp-error")?.textContent.trim();
        if (notice) {
            tell(`notice ${notice.slice(0, 200)}`);
        } else if (!isReady && document.querySelector("video")) {
            isReady = true;
            tell("ready");
        } else {
            tell("alive");
        }
    }, 200);
})();
