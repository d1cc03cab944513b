/* A scheduler that knows nothing of the runtime: it registers no stack and starts no thread. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <jni.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <ucontext.h>
#include <unistd.h>

static struct connection {
    ucontext_t context;
    int socket, has_ended;
    char stack[64 << 10];
} *current;
static ucontext_t scheduler;
static int poller;
static JNIEnv *env;
static jclass server;

static void await(int events)
{
    epoll_ctl(poller, EPOLL_CTL_MOD, current->socket, &(struct epoll_event){events, {.ptr = current}});
    swapcontext(&current->context, &scheduler);
}

static void serve(void)
{
    (*env)->CallStaticVoidMethod(env, server, (*env)->GetStaticMethodID(env, server, "serve", "(I)V"), current->socket);
    (*env)->ExceptionDescribe(env);
    current->has_ended = 1;
}

static void accept_connection(int listener)
{
    int socket = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
    struct connection *new = socket < 0 ? NULL : calloc(1, sizeof *new);
    if (new == NULL) {
        close(socket);
        return;
    }
    new->socket = socket;
    getcontext(&new->context);
    new->context.uc_stack = (stack_t){.ss_sp = new->stack, .ss_size = sizeof new->stack};
    new->context.uc_link = &scheduler;
    makecontext(&new->context, serve, 0);
    epoll_ctl(poller, EPOLL_CTL_ADD, socket, &(struct epoll_event){EPOLLIN, {.ptr = new}});
}

JNIEXPORT void JNICALL Java_Server_run(JNIEnv *given, jclass cls, jint port)
{
    env = given;
    server = cls;
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(listener, (void *) &address, sizeof address) != 0 || listen(listener, SOMAXCONN) != 0) {
        const char *reason = strerror(errno);
        (*env)->ThrowNew(env, (*env)->FindClass(env, "java/lang/IllegalStateException"), reason);
        return;
    }
    getsockname(listener, (void *) &address, &(socklen_t){sizeof address});
    dprintf(STDOUT_FILENO, "Listening on http://127.0.0.1:%d/\n", ntohs(address.sin_port));
    poller = epoll_create1(0);
    epoll_ctl(poller, EPOLL_CTL_ADD, listener, &(struct epoll_event){EPOLLIN, {.ptr = NULL}});
    for (struct epoll_event event;;) {
        if (epoll_wait(poller, &event, 1, -1) != 1) continue;
        if ((current = event.data.ptr) == NULL) {
            accept_connection(listener);
            continue;
        }
        swapcontext(&scheduler, &current->context);
        if (current->has_ended) {
            close(current->socket);
            free(current);
        }
    }
}

JNIEXPORT jint JNICALL Java_Server_read(JNIEnv *env, jclass cls, jint socket)
{
    unsigned char byte;
    ssize_t count;
    while ((count = read(socket, &byte, 1)) < 0 && errno == EAGAIN) await(EPOLLIN);
    return count == 1 ? byte : -1;
}

JNIEXPORT void JNICALL Java_Server_write(JNIEnv *env, jclass cls, jint socket, jbyteArray bytes)
{
    jbyte *elements = (*env)->GetByteArrayElements(env, bytes, NULL);
    for (jsize done = 0, length = (*env)->GetArrayLength(env, bytes); done < length;) {
        ssize_t count = send(socket, elements + done, length - done, MSG_NOSIGNAL);
        if (count >= 0) done += count;
        else if (errno == EAGAIN) await(EPOLLOUT);
        else break;
    }
    (*env)->ReleaseByteArrayElements(env, bytes, elements, JNI_ABORT);
}
