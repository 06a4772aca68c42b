#include "generator/svg/markup.h"

#include <expat.h>
#include <iconv.h>
#include <string.h>

typedef struct xml_reader {
    crt_markup *markup;
    XML_Parser parser;
    crt_error *err;
    bool failed;
    int depth, element_count;
    crt_xml_element *open;
    crt_xml_element *last, *last_element; /* Among the open element's children. */
    crt_name_map svg_prefixes, type_counts;

    const char *name, **attributes; /* What expat has just reported. */
    crt_span characters;
} xml_reader;

crt_span crt_xml_get(const crt_xml_element *element, const char *attribute) {
    crt_span name = crt_span_of(attribute);
    for (size_t i = 0; i < element->attribute_count; i++)
        if (crt_span_equal(element->attributes[i].name, name))
            return element->attributes[i].value;
    return (crt_span){0};
}

crt_xml_element *crt_markup_follow(crt_markup *markup, crt_span link) {
    if (crt_scan_char(&link, '#'))
        return crt_name_map_find(&markup->ids, markup->arena, 0, crt_span_trim(link));
    if (!crt_scan_done(&link))
        crt_markup_omit(markup, CRT_OMIT_EXTERNAL);
    return NULL;
}

static crt_span keep(crt_arena *arena, const char *text) {
    size_t size = strlen(text);
    const char *copy = crt_arena_copy(arena, text, size);
    return (crt_span){copy, copy + size};
}

/* Namespaces are resolved here and loosely, since hand-written files often leave out their declarations. */
static void read_attributes(xml_reader *reader, crt_xml_element *element) {
    crt_arena *arena = reader->markup->arena;
    while (reader->attributes[2 * element->attribute_count])
        element->attribute_count++;
    element->attributes = crt_arena_array(arena, crt_xml_attribute, element->attribute_count);
    bool has_plain_link = false;
    for (size_t i = 0; i < element->attribute_count; i++)
        has_plain_link |= strcmp(reader->attributes[2 * i], "href") == 0;
    for (size_t i = 0; i < element->attribute_count; i++) {
        const char *name = reader->attributes[2 * i], *colon = strchr(name, ':');
        if (colon && !has_plain_link && strcmp(colon, ":href") == 0)
            name = "href";
        crt_xml_attribute attribute = {keep(arena, name), keep(arena, reader->attributes[2 * i + 1])};
        element->attributes[i] = attribute;
        if (crt_span_strip(&attribute.name, "xmlns:") &&
            crt_span_is(attribute.value, "http://www.w3.org/2000/svg"))
            *crt_name_map_place(&reader->svg_prefixes, arena, 0, attribute.name) = element;
    }
    element->id = crt_xml_get(element, "id");
    element->classes = crt_xml_get(element, "class");
}

#define AS_NAME(name, text) text " "

static void read_name(xml_reader *reader, crt_xml_element *element) {
    crt_arena *arena = reader->markup->arena;
    const char *name = reader->name, *colon = strchr(name, ':');
    if (colon && crt_name_map_find(&reader->svg_prefixes, arena, 0, (crt_span){name, colon}))
        name = colon + 1;
    element->name = keep(arena, name);
    int tag = crt_span_among(element->name, CRT_SVG_TAGS(AS_NAME));
    element->tag = tag < 0 ? CRT_TAG_UNKNOWN : (crt_svg_tag)tag;
}

static crt_xml_element *add_child(xml_reader *reader) {
    crt_xml_element *child = crt_arena_new(reader->markup->arena, crt_xml_element, .parent = reader->open);
    if (reader->last)
        reader->last->next = child;
    else if (reader->open)
        reader->open->first_child = child;
    else
        reader->markup->root = child;
    reader->last = child;
    return child;
}

static void number_element(xml_reader *reader, crt_xml_element *element) {
    crt_arena *arena = reader->markup->arena;
    element->previous = reader->last_element;
    element->place = element->parent ? ++element->parent->child_count : 1;
    void **count = crt_name_map_place(&reader->type_counts, arena, (uintptr_t)element->parent, element->name);
    if (!*count)
        *count = crt_arena_array(arena, int, 1);
    element->place_in_type = ++*(int *)*count;
    element->count_of_type = *count;
}

static void list_element(crt_markup *markup, crt_xml_element *element) {
    if (crt_span_size(element->id)) {
        void **place = crt_name_map_place(&markup->ids, markup->arena, 0, element->id);
        if (!*place)
            *place = element;
    }
    if (element->tag == CRT_TAG_STYLE)
        crt_arena_push(markup->arena, &markup->sheets, (struct crt_xml_reference){element});
    else if (element->tag >= CRT_TAG_ANIMATE && element->tag <= CRT_TAG_ANIMATE_MOTION)
        crt_arena_push(markup->arena, &markup->animations, (struct crt_xml_reference){element});
    else if (element->tag == CRT_TAG_SCRIPT)
        crt_markup_omit(markup, CRT_OMIT_SCRIPTS);
}

static void open_element(void *context) {
    xml_reader *reader = context;
    crt_budget *budget = reader->markup->arena->budget;
    if (++reader->depth > CRT_SVG_DEEPEST)
        crt_abandon(budget, "elements are nested deeper than the limit of %d", CRT_SVG_DEEPEST);
    if (++reader->element_count > CRT_SVG_MOST_ELEMENTS)
        crt_abandon(budget, "more elements than the limit of %d", CRT_SVG_MOST_ELEMENTS);
    crt_xml_element *element = add_child(reader);
    read_attributes(reader, element);
    read_name(reader, element);
    if (!element->parent && element->tag != CRT_TAG_SVG)
        crt_abandon(budget, "the document starts with <%.40s>, expected <svg>", reader->name);
    number_element(reader, element);
    list_element(reader->markup, element);
    reader->open = element;
    reader->last = reader->last_element = NULL;
}

static void add_characters(void *context) {
    xml_reader *reader = context;
    crt_xml_element *holder = reader->open;
    if (holder->tag != CRT_TAG_STYLE) {
        holder = reader->last && reader->last->tag == CRT_TAG_CHARACTERS ? reader->last : add_child(reader);
        holder->tag = CRT_TAG_CHARACTERS;
    }
    size_t size = crt_span_size(reader->characters);
    crt_arena_reserve(reader->markup->arena, &holder->characters, size);
    memcpy(holder->characters.items + holder->characters.count, reader->characters.at, size);
    holder->characters.count += size;
}

static void place_error(const xml_reader *reader) {
    crt_error_place(reader->err, "line %lu, column %lu", XML_GetCurrentLineNumber(reader->parser),
                    XML_GetCurrentColumnNumber(reader->parser) + 1);
}

/* Each handler is a job of its own, so that no escape passes through expat. */
static void handle(xml_reader *reader, void (*job)(void *)) {
    if (reader->failed || crt_budget_run(reader->markup->arena->budget, job, reader, reader->err))
        return;
    reader->failed = true;
    place_error(reader);
    XML_StopParser(reader->parser, XML_FALSE);
}

static void on_start(void *context, const char *name, const char **attributes) {
    xml_reader *reader = context;
    reader->name = name;
    reader->attributes = attributes;
    handle(reader, open_element);
}

static void on_end(void *context, const char *name) {
    (void)name;
    xml_reader *reader = context;
    if (reader->failed)
        return;
    reader->depth--;
    reader->last = reader->last_element = reader->open;
    reader->open = reader->open->parent;
}

static void on_characters(void *context, const char *text, int size) {
    xml_reader *reader = context;
    if (reader->failed || size == 0)
        return;
    crt_svg_tag tag = reader->open->tag;
    reader->characters = (crt_span){text, text + size};
    if (tag == CRT_TAG_STYLE || tag == CRT_TAG_TEXT || tag == CRT_TAG_TSPAN || tag == CRT_TAG_A)
        handle(reader, add_characters);
}

static void on_instruction(void *context, const char *target, const char *data) {
    (void)data;
    if (strcmp(target, "xml-stylesheet") == 0)
        crt_markup_omit(((xml_reader *)context)->markup, CRT_OMIT_EXTERNAL);
}

/* Single-byte encodings that expat lacks, such as CorelDRAW's windows-1252. */
static int on_encoding(void *context, const char *name, XML_Encoding *encoding) {
    (void)context;
    iconv_t converter = iconv_open("UTF-16BE", name);
    if (converter == (iconv_t)-1)
        return XML_STATUS_ERROR;
    for (int byte = 0; byte < 256; byte++) {
        unsigned char unit[2];
        char *from = &(char){(char)byte}, *to = (char *)unit;
        size_t room = sizeof unit;
        iconv(converter, &from, &(size_t){1}, &to, &room);
        encoding->map[byte] = room == 0 ? unit[0] << 8 | unit[1] : -1;
    }
    iconv_close(converter);
    return XML_STATUS_OK;
}

/* With no handler for external entities, expat fetches none. It limits the growth of internal ones itself. */
bool crt_markup_read(crt_markup *markup, crt_span text, crt_error *err) {
    xml_reader reader = {.markup = markup, .parser = XML_ParserCreate(NULL), .err = err};
    if (!reader.parser)
        return crt_out_of_memory(err);
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_characters);
    XML_SetProcessingInstructionHandler(reader.parser, on_instruction);
    XML_SetUnknownEncodingHandler(reader.parser, on_encoding, NULL);
    bool parsed = XML_Parse(reader.parser, text.at, (int)crt_span_size(text), XML_TRUE) == XML_STATUS_OK;
    if (!parsed && !reader.failed) {
        crt_error_set(err, "broken XML: %s", XML_ErrorString(XML_GetErrorCode(reader.parser)));
        if (reader.open)
            crt_error_set(err, "broken XML inside <%.*s>: %s", (int)crt_span_size(reader.open->name),
                          reader.open->name.at, XML_ErrorString(XML_GetErrorCode(reader.parser)));
        place_error(&reader);
    }
    XML_ParserFree(reader.parser);
    return parsed;
}
