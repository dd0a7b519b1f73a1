// Draws the programs that WebGL2 is given, through EGL's first device. The conformance tests and the GPU benchmark load it.
//   cc -shared -fPIC device.c -o device.so -lEGL -lGLESv2
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <stddef.h>

enum { LIST_WIDTH = 1024, LOG_SIZE = 2048 };
/// The texture units.
enum { INPUT, IMAGE, LISTS, OUTPUT };

static _Thread_local char info_log[LOG_SIZE];

/// Gives the calling thread a context, if it has none. Returns the device's name, or NULL.
const char *es_open(void) {
    if (eglGetCurrentContext()) return (const char *)glGetString(GL_RENDERER);
    PFNEGLQUERYDEVICESEXTPROC query = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT device;
    EGLint count = 0;
    if (!query || !query(1, &device, &count) || count == 0) return NULL;
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!eglInitialize(display, NULL, NULL)) return NULL;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                          (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) return NULL;

    GLuint buffer, framebuffer, textures[OUTPUT + 1];
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
    glGenTextures(OUTPUT + 1, textures);
    for (int unit = INPUT; unit <= OUTPUT; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, textures[unit]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, unit == LISTS ? GL_NEAREST : GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, unit == LISTS ? GL_NEAREST : GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textures[OUTPUT], 0);
    glDisable(GL_DITHER);
    return (const char *)glGetString(GL_RENDERER);
}

static void attach(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, LOG_SIZE, NULL, info_log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/// Returns 0 if it fails, and `es_log` then says why.
GLuint es_compile(const char *source) {
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER,
           "#version 300 es\n"
           "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }");
    attach(program, GL_FRAGMENT_SHADER, source);
    glLinkProgram(program);
    GLint is_linked;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) return 0;
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "fx_input"), INPUT);
    glUniform1i(glGetUniformLocation(program, "fx_image"), IMAGE);
    glUniform1i(glGetUniformLocation(program, "fx_lists"), LISTS);
    return program;
}

const char *es_log(void) { return info_log; }
void es_delete(GLuint program) { glDeleteProgram(program); }

/// Sets the texture of a unit. The output's has no `words`, and gives the size that is drawn.
void es_set(int unit, int width, int height, const void *words) {
    glActiveTexture(GL_TEXTURE0 + unit);
    if (unit == LISTS) glTexImage2D(GL_TEXTURE_2D, 0, GL_R32UI, width, height, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, words);
    else glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, words);
    if (unit == OUTPUT) glViewport(0, 0, width, height);
}

/// Returns once it is drawn, with GL's error.
GLenum es_draw(GLuint program, const void *uniforms, int byte_count) {
    glUseProgram(program);
    glBufferData(GL_UNIFORM_BUFFER, byte_count, uniforms, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glFinish();
    return glGetError();
}

void es_read(int width, int height, void *words) { glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, words); }
