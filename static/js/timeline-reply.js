// Shows a reply as it is written. The follower names the stream, and later brings the stored reply.

const prose = document.querySelector("#reply .entry-prose");
let source = null;
let followed;

function follow() {
  const url = document.getElementById("follower")?.dataset.stream;
  if (url === followed) return;
  followed = url;
  source?.close();
  prose.replaceChildren();
  if (!url) return;
  source = new EventSource(url);
  source.addEventListener("message", ({ data }) => (prose.innerHTML = JSON.parse(data)));
  source.addEventListener("end", ({ target }) => {
    target.close();
    document.body.dispatchEvent(new Event("reply-ended"));
  });
}

document.addEventListener("htmx:afterSwap", follow);
follow();
