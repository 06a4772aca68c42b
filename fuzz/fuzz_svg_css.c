/* A style sheet for a fixed document. */
#include "fuzz/document.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    crt_fuzz_document(
        "<svg viewBox='0 0 99 99'><g id='a' class='b c'><rect width='9' height='9'/>"
        "<circle class='b' r='2' lang='en-GB'/><path id='d' d='M0 0L9 9H2z'/></g><use href='#d'/>"
        "<text>x<tspan>y</tspan></text><clipPath id='e'><circle r='5'/></clipPath><style><![CDATA[",
        data, size, "]]></style></svg>");
    return 0;
}
