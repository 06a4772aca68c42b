#include "render/gl/program.h"

#include "base/memory.h"

enum { MOST_SOURCES = 16, MOST_TARGETS = 8 };

static bool attach(GLuint program, GLenum stage, const crt_program_desc *desc, const char *const *names,
                   size_t name_count, crt_error *err) {
    const char *sources[MOST_SOURCES] = {"#version 330 core\n", desc->defines ? desc->defines : ""};
    GLsizei count = 2;
    const char *last_name = "";
    for (size_t i = 0; i < name_count && names[i]; i++) {
        last_name = names[i];
        sources[count++] = "#line 1\n"; /* So that messages count lines within each file. */
        sources[count++] = crt_embedded_find(desc->files, names[i])->data;
    }
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, sources, NULL);
    glCompileShader(shader);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char log[512] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || crt_fail(err, "the OpenGL driver refused the shader %s: %s", last_name, log);
}

GLuint crt_gl_program(const crt_program_desc *desc, crt_error *err) {
    GLuint program = glCreateProgram();
    if (attach(program, GL_VERTEX_SHADER, desc, desc->vertex, CRT_COUNT(desc->vertex), err) &&
        attach(program, GL_FRAGMENT_SHADER, desc, desc->fragment, CRT_COUNT(desc->fragment), err)) {
        glLinkProgram(program);
        GLint linked;
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked)
            return program;
        char log[512] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        crt_error_set(err, "the OpenGL driver could not link a shader: %s", log);
    }
    glDeleteProgram(program);
    return 0;
}

GLuint crt_gl_texture(GLenum format, int width, int height, GLint filter) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    bool whole = format == GL_RGBA32I;
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, whole ? GL_RED_INTEGER : GL_RED,
                 whole ? GL_INT : GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    return texture;
}

GLuint crt_gl_framebuffer(const GLuint *textures, int count) {
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    GLenum targets[MOST_TARGETS];
    for (int i = 0; i < count; i++) {
        targets[i] = GL_COLOR_ATTACHMENT0 + (GLenum)i;
        glFramebufferTexture2D(GL_FRAMEBUFFER, targets[i], GL_TEXTURE_2D, textures[i], 0);
    }
    glDrawBuffers(count, targets);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE)
        return framebuffer;
    glDeleteFramebuffers(1, &framebuffer);
    return 0;
}

GLint crt_gl_uniform(const char *name) {
    GLint program;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    return glGetUniformLocation((GLuint)program, name);
}
