package dev.pcmconsole.services.http;

import java.util.concurrent.TimeUnit;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.OkHttpClient;

/** Makes a request that the HTTP library cannot repeat, and knows whether any of it has left. */
final class SendOnce extends okhttp3.EventListener {
    private volatile boolean began;

    /** A write gets a new connection. The server may have closed a pooled one, and the write's outcome would be unknown. */
    OkHttpClient client(OkHttpClient reading) {
        return reading.newBuilder()
                .retryOnConnectionFailure(false)
                .connectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS))
                .eventListener(this)
                // The library answers "503, Retry-After: 0" by sending again, whatever its settings.
                .addNetworkInterceptor(chain -> chain.proceed(chain.request())
                        .newBuilder()
                        .removeHeader("Retry-After")
                        .build())
                .build();
    }

    boolean began() {
        return began;
    }

    @Override
    public void requestHeadersStart(Call call) {
        began = true;
    }
}
